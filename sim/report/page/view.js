// What the reader has chosen. It lives in the address, so that Back restores it and it can be sent on.
"use strict";

const [results, prose, lexicon] = ["results", "prose", "words"].map((id) =>
  JSON.parse(document.getElementById(id).textContent)
);
expandTables(results);

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

// Of rising `months`, the latest up to `wanted`, or else the first.
const monthUpTo = (months, wanted) => months.findLast((month) => month <= wanted) ?? months[0];

// A choice that is missing, or that this variant lacks, takes its default.
function viewOf(choices) {
  const place = Math.max(
    0,
    results.variants.findIndex((one) => one.name === choices.variant)
  );
  const variant = results.variants[place];
  const month = monthUpTo(variant.months, Number(choices.month) || Infinity);
  const statistics = Object.keys(STATISTICS).slice(0, variant.hasNorms ? 4 : 2);
  return {
    results,
    variant,
    place,
    month,
    statistics,
    wordClass: variant.classes.includes(choices.class) ? choices.class : variant.mainClasses[0],
    measure:
      variant.measures.find((name) => results.measures[name].key === choices.model) ??
      variant.measures[0] ??
      "log_diversity",
    statistic: statistics.includes(choices.statistic) ? choices.statistic : "r",
    axis: choices.axis === "tokens" ? "tokens" : "age",
    word: choices.word,
    otherMonth: monthUpTo(variant.months, Number(choices.beside) || (month > 24 ? 24 : Infinity)),
  };
}

let lastStepped = null;

// Each choice is an entry in the history, but so is a whole run of steps: letters that are typed, or
// presses of an arrow key.
function choose(key, value, isStep) {
  const address = `#${new URLSearchParams({ ...readAddress(), [key]: value })}`;
  history[isStep && key === lastStepped ? "replaceState" : "pushState"](null, "", address);
  lastStepped = isStep ? key : null;
}

for (const event of ["popstate", "pointerdown", "focusin"])
  addEventListener(event, () => (lastStepped = null));
