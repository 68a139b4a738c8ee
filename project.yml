title: spacy-vmwe
description: >
  Train, evaluate and package a finder of verbal multiword expressions.
  `spacy project run all` works offline, on a small model-labelled French sample. For a full corpus:
  `spacy project run all . --vars.corpus ~/parseme --vars.lang DE --vars.pipeline de_core_news_md`.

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
  # They also need Tatoeba's sentences, as everyday/LANG.txt.gz, all-kinds/ and literal/.
  data: assets/data
  # For discovery: a file, a folder or a glob, and which of its candidates to keep.
  texts: assets/discovery/bakery.fr.txt
  min_count: 2
  kind: verbal
  top: 500
  # What all bundled models have in common.
  bundled: >-
    --preset dictionary --verbal --context --context-words 30000
    --licence 'Encoded by FacebookAI/xlm-roberta-base: MIT'
    --licence 'Dictionary: model-labelled, with headwords from Wiktionary and open wordnets: CC BY-SA 4.0'
    --licence 'Labelled sentences: model-labelled, MIT; some from Tatoeba, CC BY 2.0 FR'
    --licence 'Word forms from the tables of simplemma and spacy-lookups-data: ODbL 1.0 and CC BY-SA 4.0'

directories: [corpus, training, metrics, packages]

workflows:
  all: [fetch, convert, train, evaluate, package]
  bundle: [bundle-de, bundle-en, bundle-es, bundle-fr, bundle-it, bundle-nl, bundle-pl, bundle-pt, bundle-ro, bundle-sv, bundle-xx, bundle-literal]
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

  - name: bundle-de
    help: Rebuild the bundled German model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" DE -o corpus/bundled/DE
      - python -m spacy_vmwe convert corpus/bundled/DE/train --pipeline de_core_news_md -o corpus/bundled/DE.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/DE.spacy --pipeline de_core_news_md -o spacy_vmwe/models/de
        --dictionary assets/dictionaries/de.tsv --dictionary assets/dictionaries/de-parseme.tsv
        --labels assets/labels/de --text "${vars.data}/everyday/de.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 German (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-NC-SA 3.0 US"
        --licence "Parsed by de_core_news_md: MIT"

  - name: bundle-en
    help: Rebuild the bundled English model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" EN -o corpus/bundled/EN
      - python scripts/edition2.py "${vars.data}/all-kinds/streusle/train.cupt.gz" --without "${vars.data}/all-kinds/streusle/dev.cupt.gz" corpus/bundled/EN/test.cupt -o corpus/bundled/streusle.cupt
      - python -m spacy_vmwe convert corpus/bundled/EN/train assets/sentences corpus/bundled/streusle.cupt --pipeline en_core_web_md -o corpus/bundled/EN.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/EN.spacy --pipeline en_core_web_md -o spacy_vmwe/models/en
        --dictionary assets/dictionaries/en.tsv --dictionary assets/dictionaries/en-parseme.tsv --dictionary assets/dictionaries/en-wordnet.tsv
        --labels assets/labels/en --text "${vars.data}/everyday/en.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 English (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-SA 4.0 and 3.0 (UD English)"
        --licence "STREUSLE (Schneider et al.): CC BY-SA 4.0"
        --licence "WordNet 3.0, Copyright 2006 by Princeton University: WordNet licence"
        --licence "Parsed by en_core_web_md: MIT"

  - name: bundle-es
    help: Rebuild the bundled Spanish model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" ES -o corpus/bundled/ES
      - python -m spacy_vmwe convert corpus/bundled/ES/train --pipeline es_core_news_md --without MVC --without IAV -o corpus/bundled/ES.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/ES.spacy --pipeline es_core_news_md -o spacy_vmwe/models/es
        --dictionary assets/dictionaries/es.tsv --dictionary assets/dictionaries/es-parseme.tsv
        --labels assets/labels/es --text "${vars.data}/everyday/es.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 Spanish (Ramisch et al. 2018): annotations CC BY 4.0; texts CC BY 4.0 (IXA), GPL 3.0 (AnCora) and CC BY-NC-SA 3.0 US (UD Spanish)"
        --licence "Parsed by es_core_news_md: GPL 3.0"

  - name: bundle-fr
    help: Rebuild the bundled French model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" FR -o corpus/bundled/FR
      # Sequoia's sentences are in PARSEME too, and must be learnt once.
      - python scripts/edition2.py "${vars.data}/all-kinds/sequoia/train.cupt.gz" "${vars.data}/all-kinds/sequoia/dev.cupt.gz" --without "${vars.data}/all-kinds/sequoia/test.cupt.gz" corpus/bundled/FR/test.cupt -o corpus/bundled/sequoia.cupt
      - python scripts/edition2.py corpus/bundled/FR/train --without "${vars.data}/all-kinds/sequoia" corpus/bundled/FR/test.cupt -o corpus/bundled/fr-rest.cupt
      - python -m spacy_vmwe convert corpus/bundled/fr-rest.cupt corpus/bundled/sequoia.cupt --pipeline fr_core_news_md -o corpus/bundled/FR.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/FR.spacy --pipeline fr_core_news_md -o spacy_vmwe/models/fr
        --dictionary assets/dictionaries/fr.tsv --dictionary assets/dictionaries/fr-parseme.tsv
        --labels assets/labels/fr --text "${vars.data}/everyday/fr.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 French (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-NC-SA 4.0 (UD French) and LGPL-LR (Sequoia)"
        --licence "PARSEME-FR's Sequoia (Candito et al.): LGPL-LR"
        --licence "Parsed by fr_core_news_md: LGPL-LR"

  - name: bundle-it
    help: Rebuild the bundled Italian model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" IT -o corpus/bundled/IT
      - python -m spacy_vmwe convert corpus/bundled/IT/train --pipeline it_core_news_md --without IAV -o corpus/bundled/IT.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/IT.spacy --pipeline it_core_news_md -o spacy_vmwe/models/it
        --dictionary assets/dictionaries/it.tsv --dictionary assets/dictionaries/it-parseme.tsv
        --labels assets/labels/it --text "${vars.data}/everyday/it.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 Italian (Ramisch et al. 2018): CC BY-NC-SA 4.0"
        --licence "Parsed by it_core_news_md: CC BY-NC-SA 3.0"

  - name: bundle-nl
    help: Rebuild the bundled Dutch model
    script:
      - >-
        python -m spacy_vmwe train --pipeline nl_core_news_md -o spacy_vmwe/models/nl
        --dictionary assets/dictionaries/nl.tsv
        --labels assets/labels/nl --text "${vars.data}/everyday/nl.txt.gz" ${vars.bundled}
        --licence "Parsed by nl_core_news_md: CC BY-SA 4.0"

  - name: bundle-pl
    help: Rebuild the bundled Polish model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" PL -o corpus/bundled/PL
      - python -m spacy_vmwe convert corpus/bundled/PL/train --pipeline pl_core_news_md -o corpus/bundled/PL.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/PL.spacy --pipeline pl_core_news_md -o spacy_vmwe/models/pl
        --dictionary assets/dictionaries/pl.tsv --dictionary assets/dictionaries/pl-parseme.tsv
        --labels assets/labels/pl --text "${vars.data}/everyday/pl.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 Polish (Ramisch et al. 2018): annotations CC BY 4.0; texts and trees CC BY-SA 4.0 and GPL 3.0"
        --licence "Parsed by pl_core_news_md: GPL 3.0"

  - name: bundle-pt
    help: Rebuild the bundled Portuguese model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" PT -o corpus/bundled/PT
      - python -m spacy_vmwe convert corpus/bundled/PT/train --pipeline pt_core_news_md -o corpus/bundled/PT.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/PT.spacy --pipeline pt_core_news_md -o spacy_vmwe/models/pt
        --dictionary assets/dictionaries/pt.tsv --dictionary assets/dictionaries/pt-parseme.tsv
        --labels assets/labels/pt --text "${vars.data}/everyday/pt.txt.gz" ${vars.bundled}
        --licence "PARSEME 1.1 Portuguese (Ramisch et al. 2018): CC BY-NC-SA 4.0"
        --licence "Parsed by pt_core_news_md: CC BY-SA 4.0"

  - name: bundle-ro
    help: Rebuild the bundled Romanian model
    script:
      - python -m spacy_vmwe fetch "${vars.parseme}" RO -o corpus/bundled/RO
      - python -m spacy_vmwe convert corpus/bundled/RO/train --pipeline ro_core_news_md -o corpus/bundled/RO.spacy
      - >-
        python -m spacy_vmwe train corpus/bundled/RO.spacy --pipeline ro_core_news_md -o spacy_vmwe/models/ro
        --dictionary assets/dictionaries/ro.tsv --dictionary assets/dictionaries/ro-parseme.tsv
        --labels assets/labels/ro --text "${vars.data}/everyday/ro.txt.gz" ${vars.bundled}
        --licence "PARSEME Romanian (Savary et al. 2017): CC BY 4.0"
        --licence "Parsed by ro_core_news_md: CC BY-SA 4.0"

  - name: bundle-sv
    help: Rebuild the bundled Swedish model
    script:
      - >-
        python -m spacy_vmwe train --pipeline sv_core_news_md -o spacy_vmwe/models/sv
        --dictionary assets/dictionaries/sv.tsv
        --labels assets/labels/sv --text "${vars.data}/everyday/sv.txt.gz" ${vars.bundled}
        --licence "Parsed by sv_core_news_md: CC BY-SA 4.0"

  - name: bundle-xx
    help: Rebuild the judge that all languages share, from their labelled matches
    script:
      - >-
        python -m spacy_vmwe train-neutral de en es fr it nl pl pt ro sv -o spacy_vmwe/models/xx
        --labels assets/labels --text "${vars.data}/everyday/{}.txt.gz"
        --licence "Labelled sentences: model-labelled, MIT; some are Tatoeba's, CC BY 2.0 FR"
        --licence "Parsed by the ten languages' pipelines, of which the Italian is CC BY-NC-SA 3.0. This model holds none of their words."

  - name: bundle-literal
    help: Rebuild the check for literal uses; it needs en_core_web_lg
    script:
      - >-
        python -m spacy_vmwe train-literal en de fr es pt it nl pl ro sv -o spacy_vmwe/engine/context/data
        --magpie "${vars.data}/literal/magpie/train.tsv.gz" --magpie "${vars.data}/literal/magpie/dev.tsv.gz"
        --labels assets/labels --text "${vars.data}/everyday/{}.txt.gz"
        --licence "MAGPIE (Haagsma et al. 2020): CC BY 4.0"
        --licence "Sentences from tatoeba.org: CC BY 2.0 FR; their labels and written.tsv, model-labelled and model-written: MIT"
        --licence "Explosion's word vectors, from en_core_web_lg and the other languages' md pipelines 3.8.0: CC0"
        --licence "FacebookAI/xlm-roberta-base (Conneau et al. 2020): MIT"
