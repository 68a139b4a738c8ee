const form = document.forms[0], [query, everywhere, category, order, shown] = form.elements;
const header = document.querySelector("header"), main = document.querySelector("main");
const profiles = [...main.children];
const cell = (profile, column) => profile.firstElementChild.children[column].textContent;

// What people type for letters that their keyboard lacks.
const TYPED = {œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", ي: "ی", ى: "ی", ك: "ک", ـ: ""};
// Every word stands between spaces, so that a term can be tied to its start, or to both ends.
const fold = text =>
  ` ${text} `.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/[^\0-~]/g, letter => TYPED[letter] ?? letter).replace(/[^\p{L}\p{N}]+/gu, " ");
// A Persian half-space is typed as a space, or left out.
const index = text => fold(`${text} ${text.replaceAll("\u200c", "")}`);

function matches(profile, typed, terms) {
  const words = profile.words ??= JSON.parse(profile.dataset.words);
  let text = profile.own ??= index([cell(profile, 0), ...words.flat()].join(" "));
  if (everywhere.checked) text += profile.lines ??= index(profile.querySelector(".lines").textContent);
  // The query is a part of the expression, or holds the whole: "prendre une grande décision".
  profile.folded ??= words.map(forms => forms.map(fold));
  return terms.every(term => text.includes(term))
    || profile.folded.every(forms => forms.some(word => typed.includes(word)));
}

function filter() {
  const typed = fold(query.value), terms = typed.match(/ \S+/g) ?? [];
  let count = 0;
  for (const profile of profiles) {
    const isChosen = ["", ...JSON.parse(profile.dataset.categories)].includes(category.value);
    profile.hidden = !(isChosen && (!terms.length || matches(profile, typed, terms)));
    count += !profile.hidden;
  }
  shown.value = `${count} of ${profiles.length}`;
  document.getElementById("nothing").hidden = count > 0;
}

function sort() {
  const column = Number(order.value), alphabet = new Intl.Collator();
  const keyed = profiles.map(profile => [cell(profile, column), profile]);
  keyed.sort(([a], [b]) => column ? b - a : alphabet.compare(a, b));
  for (const [, profile] of keyed) main.append(profile);
}

form.addEventListener("input", event => {
  event.target === order ? sort() : filter();
  scrollTo(0, Math.min(scrollY, main.offsetTop - header.offsetHeight));
});
form.addEventListener("submit", event => event.preventDefault());
new ResizeObserver(
  () => document.documentElement.style.setProperty("--header", `${header.offsetHeight}px`)
).observe(header);
filter();
