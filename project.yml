title: spacy-vmwe
description: >
  Train, evaluate and package a finder of verbal multiword expressions.
  `spacy project run all` works offline, on a small model-labelled French sample. For a full corpus:
  `spacy project run all . --vars.corpus ../shared/data/parseme --vars.lang DE --vars.pipeline de_core_news_md`.

vars:
  # A folder or an address that holds LANG/train.cupt, dev.cupt and test.cupt.
  corpus: assets/sample
  lang: FR
  pipeline: fr_core_news_md
  preset: default
  name: vmwe
  # In three parts, or it is read as a number.
  version: 0.1.0
  # The corpus's credit and terms, which the model and the wheel record.
  licence: ""
  # Where the bundled models' corpora come from. It also serves as `corpus`.
  parseme: https://gitlab.com/parseme/sharedtask-data/raw/master/1.1
  # For discovery: a file, a folder or a glob, and which of its candidates to keep.
  texts: assets/discovery/bakery.fr.txt
  min_count: 2
  kind: verbal
  top: 500

directories: [corpus, training, metrics, packages]

workflows:
  all: [fetch, convert, train, evaluate, package]
  bundle: [bundle-fr, bundle-en, bundle-de, bundle-pt, bundle-es, bundle-xx]
  discovery: [discover, discover-annotate]

commands:
  - name: fetch
    help: Gather and check the corpus
    script:
      - python -m spacy_vmwe fetch "${vars.corpus}" ${vars.lang} -o corpus/${vars.lang}

  - name: convert
    help: Parse the training text with the pipeline, and carry the labels over
    script:
      - python -m spacy_vmwe convert corpus/${vars.lang}/train --pipeline "${vars.pipeline}" -o corpus/${vars.lang}.spacy
    deps: ["corpus/${vars.lang}/train"]
    outputs: ["corpus/${vars.lang}.spacy"]

  - name: train
    help: Train a model
    script:
      - python -m spacy_vmwe train corpus/${vars.lang}.spacy --pipeline "${vars.pipeline}" --preset ${vars.preset} --licence "${vars.licence}" -o training/${vars.lang}/model
    deps: ["corpus/${vars.lang}.spacy"]
    outputs: ["training/${vars.lang}/model"]

  - name: evaluate
    help: Annotate the test file and score it
    script:
      - python -m spacy_vmwe annotate corpus/${vars.lang}/test.cupt --model training/${vars.lang}/model -o metrics/${vars.lang}.cupt
      - python -m spacy_vmwe evaluate corpus/${vars.lang}/test.cupt metrics/${vars.lang}.cupt --train corpus/${vars.lang}/train
    deps: ["corpus/${vars.lang}/test.cupt", "training/${vars.lang}/model"]

  - name: package
    help: Build an installable pipeline that ends in the model
    script:
      - python -m spacy_vmwe assemble training/${vars.lang}/model --version ${vars.version} -o training/${vars.lang}/pipeline
      - python -m spacy package training/${vars.lang}/pipeline packages --name ${vars.name} --build wheel --force
    deps: ["training/${vars.lang}/model"]

  - name: select
    help: Run the feature-selection study, and train its winner
    script:
      - python -m spacy_vmwe fetch "${vars.corpus}" ${vars.lang} -o corpus/${vars.lang}
      - python -m spacy_vmwe convert corpus/${vars.lang}/train --pipeline "${vars.pipeline}" -o corpus/${vars.lang}.spacy
      - python -m spacy_vmwe select corpus/${vars.lang}.spacy --pipeline "${vars.pipeline}" --test corpus/${vars.lang}/test.cupt -o studies/${vars.lang}
      - python -m spacy_vmwe train corpus/${vars.lang}.spacy --pipeline "${vars.pipeline}" --config studies/${vars.lang}/best.cfg -o studies/${vars.lang}/model

  - name: discover
    help: Rank the expressions of vars.texts in a sheet to review
    script:
      - python -m spacy_vmwe discover "${vars.texts}" --pipeline "${vars.pipeline}" --min-count ${vars.min_count} --kind ${vars.kind} --top ${vars.top} -o studies/discovery/candidates.tsv

  - name: discover-annotate
    help: Find the sheet's expressions in vars.texts; once it has verdicts, only the accepted ones
    script:
      - python -m spacy_vmwe annotate "${vars.texts}" --pipeline "${vars.pipeline}" --lexicon studies/discovery/candidates.tsv -o studies/discovery/annotated.jsonl

  - name: bundle-fr
    help: Rebuild the bundled French model from vars.parseme
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" FR -o corpus/bundled/FR
      - python -m spacy_vmwe convert corpus/bundled/FR/train --pipeline fr_core_news_md -o corpus/bundled/FR.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/FR.spacy --pipeline fr_core_news_md
        --dictionary assets/dictionaries/fr.tsv --test corpus/bundled/FR/test.cupt -o spacy_vmwe/models/fr
        --licence "PARSEME 1.1 French (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-NC-SA 4.0 (UD French) and LGPL-LR (Sequoia)"
        --licence "Parsed by fr_core_news_md: LGPL-LR"
        --licence "fr.tsv, model-written and model-labelled: MIT"

  - name: bundle-en
    help: Rebuild the bundled English model from vars.parseme
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" EN -o corpus/bundled/EN
      - python -m spacy_vmwe convert corpus/bundled/EN/train assets/sentences --pipeline en_core_web_md -o corpus/bundled/EN.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/EN.spacy --pipeline en_core_web_md
        --dictionary assets/dictionaries/en.tsv --dictionary assets/dictionaries/en-wordnet.tsv
        --test corpus/bundled/EN/test.cupt -o spacy_vmwe/models/en
        --licence "PARSEME 1.1 English (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-SA 4.0 and 3.0 (UD English)"
        --licence "Parsed by en_core_web_md: MIT"
        --licence "en.tsv, en.txt and en-everyday.txt, model-written and model-labelled: MIT"
        --licence "WordNet 3.0, Copyright 2006 by Princeton University: WordNet licence"

  - name: bundle-de
    help: Rebuild the bundled German model from vars.parseme
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" DE -o corpus/bundled/DE
      - python -m spacy_vmwe convert corpus/bundled/DE/train --pipeline de_core_news_md -o corpus/bundled/DE.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/DE.spacy --pipeline de_core_news_md
        --dictionary assets/dictionaries/de.tsv --test corpus/bundled/DE/test.cupt -o spacy_vmwe/models/de
        --licence "PARSEME 1.1 German (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-NC-SA 3.0 US"
        --licence "Parsed by de_core_news_md: MIT"
        --licence "de.tsv, model-written and model-labelled: MIT"

  - name: bundle-pt
    help: Rebuild the bundled Portuguese model from vars.parseme
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" PT -o corpus/bundled/PT
      - python -m spacy_vmwe convert corpus/bundled/PT/train --pipeline pt_core_news_md -o corpus/bundled/PT.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/PT.spacy --pipeline pt_core_news_md
        --dictionary assets/dictionaries/pt.tsv --test corpus/bundled/PT/test.cupt -o spacy_vmwe/models/pt
        --licence "PARSEME 1.1 Portuguese (Ramisch et al. 2018): CC BY-NC-SA 4.0"
        --licence "Parsed by pt_core_news_md: CC BY-SA 4.0"
        --licence "pt.tsv, model-written and model-labelled: MIT"

  - name: bundle-es
    help: Rebuild the bundled Spanish model from vars.parseme
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" ES -o corpus/bundled/ES
      - python -m spacy_vmwe convert corpus/bundled/ES/train --pipeline es_core_news_md -o corpus/bundled/ES.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/ES.spacy --pipeline es_core_news_md
        --dictionary assets/dictionaries/es.tsv --test corpus/bundled/ES/test.cupt -o spacy_vmwe/models/es
        --licence "PARSEME 1.1 Spanish (Ramisch et al. 2018): annotations CC BY 4.0; texts CC BY 4.0 (IXA), GPL 3.0 (AnCora) and CC BY-NC-SA 3.0 US (UD Spanish)"
        --licence "Parsed by es_core_news_md: GPL 3.0"
        --licence "es.tsv, model-written and model-labelled: MIT"

  - name: bundle-xx
    help: Rebuild the language-neutral judge of users' entries from the five parsed corpora
    script:
      - >-
        python -m spacy_vmwe train-neutral -o spacy_vmwe/models/xx
        fr=corpus/bundled/FR.spacy en=corpus/bundled/EN.spacy de=corpus/bundled/DE.spacy
        pt=corpus/bundled/PT.spacy es=corpus/bundled/ES.spacy
        --licence "PARSEME 1.1 French, English, German, Portuguese and Spanish (Ramisch et al. 2018): the terms of those five models, some non-commercial. This model holds none of their words."
    deps: [corpus/bundled/FR.spacy, corpus/bundled/EN.spacy, corpus/bundled/DE.spacy, corpus/bundled/PT.spacy, corpus/bundled/ES.spacy]
