// Looks a word up, and says why if it is not on the page.
"use strict";

const forShell = (text) =>
  /^[\w./=:-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

// The page does not know where it was written, but a file knows where it is.
function inspectAdvice(view, text) {
  if (results.isComparison) return ["lexigrow inspect shows it, in that run's own folder."];
  const isFile = location.protocol === "file:";
  const folder = isFile ? decodeURIComponent(location.pathname).replace(/\/[^/]*$/, "") : ".";
  const command = [
    "lexigrow",
    "inspect",
    folder,
    `--word=${text}`,
    ...(hasVariants(view) ? [`--variant=${view.variant.name}`] : []),
    ...(view.variant.seeds > 1 ? [`--seed=${view.variant.shownSeed}`] : []),
  ];
  return [
    `To see it, run${isFile ? "" : ", in the run's folder"}: `,
    element("code", {}, command.map(forShell).join(" ")),
  ];
}

function whyAbsent(view, listed, text) {
  const held = !view.variant.hasNorms
    ? "the most frequent words, without names"
    : listed.isWhole
      ? "the norms' words"
      : `the ${listed.words.length} most frequent words of the norms`;
  return `“${text}” is not on this page, which has only ${held}. `;
}

function suggestions(listed, text) {
  const near = [...new Set(listed.words.map((word) => word.text))]
    .filter((word) => word.startsWith(text.slice(0, 3)))
    .slice(0, 8);
  return near.length > 0 && `Try: ${near.join(", ")}. `;
}

function describeHearing(view, listed, word) {
  const now = listed.at(view.month);
  return (
    `By month ${view.month}, “${word.text}” is heard ${commas(now.values("frequency")[word.index] ?? 0)} times` +
    (isNumber(now.values("diversity")[word.index])
      ? ". "
      : `; the models need ${listed.minCount}. `)
  );
}

// An item's `age` is its status if it has none.
function describeItem(item) {
  const reason = {
    always_above: "children already know it at the youngest age in the norms",
    never_reached: "too few children know it even at the oldest age in the norms",
  }[item.age];
  const kind = item.wordClass === "unknown" ? "" : ` (${spaced(item.wordClass)})`;
  return (
    `The norms' item “${item.name}”${kind} has ` +
    (isNumber(item.age)
      ? `an age of acquisition of ${item.age} months. `
      : `no age of acquisition${reason ? `, because ${reason}` : ""}. `) +
    (item.unscored && `That item is not scored, because ${item.unscored}. `)
  );
}

// Gives what to say, and the word of the page to show if there is one.
function lookUp(view, typed) {
  const listed = wordsOf(view.place);
  if (!listed)
    return {
      said: [
        "This page has the words of the first variants only; lexigrow inspect --variant shows any.",
      ],
    };
  const plain = typed.trim().normalize("NFC");
  if (!plain) return { said: ["Type a word."] };
  const onPage = (text) => listed.words.find((word) => word.text === text);
  const itemsSpelled = (text) => listed.items.filter((item) => item.spellings.includes(text));
  const spellings = [plain.toLowerCase(), plain.toLocaleLowerCase("tr"), plain]
    .flatMap((text) => [text, text.replaceAll("’", "'")])
    .flatMap((text) => [text, text.replaceAll(" ", "")]);
  const asked =
    spellings.find(
      (text) => onPage(text) || itemsSpelled(text).length || dig(listed.forms, [text])
    ) ?? spellings[0];
  const own = [...new Set(spellings.flatMap(itemsSpelled))];
  const itself = onPage(asked);
  const isLearnt = itself && isNumber(listed.months.at(-1).values("diversity")[itself.index]);
  const others = [
    ...own.filter((item) => !item.unscored).map((item) => item.word),
    dig(listed.forms, [asked]),
    ...own.map((item) => item.word),
  ].filter((text) => text !== asked);
  const word = isLearnt ? itself : (others.map(onPage).find(Boolean) ?? itself);
  const items = own.length
    ? own
    : listed.items.filter((item) => item.word === word?.text && !item.unscored);
  const about = items.map(describeItem);
  if (word) {
    const as =
      word === itself ? "" : `“${asked}” is ${itself ? "mostly " : ""}counted as “${word.text}”. `;
    return { word, said: [as, describeHearing(view, listed, word), ...about] };
  }
  const heard = own.length ? own.find((item) => item.word)?.word : asked;
  const isBeyond = !own.length || own.some((item) => !item.unscored);
  return {
    said: [
      ...about,
      isBeyond && whyAbsent(view, listed, asked),
      !own.length && suggestions(listed, asked),
      ...(heard ? inspectAdvice(view, heard) : []),
    ],
  };
}

// The word of the class that is learnt first.
function openingWord(view) {
  const words = wordsOf(view.place)?.words ?? [];
  const aged = words.filter(
    (word) => isNumber(word.aoa) && ["all", word.wordClass].includes(view.wordClass)
  );
  return (aged.sort((a, b) => a.aoa - b.aoa)[0] ?? words[0])?.text ?? "";
}

// Two months side by side. A neighbour that both have is marked.
function neighboursTable(view) {
  const { key, model } = measureOf(view);
  const months = [...new Set([view.month, view.otherMonth])].sort((a, b) => a - b);
  const lists = months.map(
    (month) => wordsOf(view.place).at(month).model(key)?.nearest[view.found.index] ?? []
  );
  const mark = (text) =>
    lists.length > 1 && lists.every((list) => list.includes(text)) ? `${text} *` : text;
  return {
    title: `Nearest to “${view.found.text}” in ${model}${lists.length > 1 ? "; * at both months" : ""}`,
    header: months.map((month) => `month ${month}`),
    rows: Array.from({ length: Math.max(...lists.map((list) => list.length)) }, (_, i) =>
      lists.map((list) => (list[i] ? mark(list[i]) : i ? "" : "(not yet heard enough)"))
    ),
  };
}
