// What a player could not read or reach on the screen as it is now, as a list of sentences.
() => {
  const faults = new Set();
  const dialog = document.querySelector("dialog[open]");
  const root = dialog ?? document.body;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const isShown = (element) =>
    element.checkVisibility() && !element.closest("svg, .unseen, option, .flying, .confetti");
  const sticksOut = (box, limit, sidewaysOnly) =>
    box.left < limit.left - 1.5 ||
    box.right > limit.right + 1.5 ||
    (!sidewaysOnly && (box.top < limit.top - 2.5 || box.bottom > limit.bottom + 2.5));

  function check(box, element, name) {
    // Long reading matter, long news over a hand, many moves,
    // and the form with its house rules open, may scroll.
    const scrolls = element.closest(
      ".reading, .moves, .board:has(.hand) [data-long], " +
        "body:has(.home details[open], .home form > fieldset [name=preset])",
    );
    if (sticksOut(box, screen, scrolls)) faults.add(`off the screen: ${name}`);
    for (let outer = element; outer !== root; outer = outer.parentElement) {
      const isFrame =
        getComputedStyle(outer).overflowY !== "visible" ||
        outer.matches(".seat, .stage, .prompt, button, label");
      if (
        isFrame &&
        !element.matches(".mark") &&
        sticksOut(box, outer.getBoundingClientRect(), scrolls)
      ) {
        faults.add(`cut off by ${outer.className || outer.localName}: ${name}`);
      }
    }
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = new Range();
  for (let text; (text = texts.nextNode());) {
    const element = text.parentElement;
    if (!text.data.trim() || !isShown(element)) continue;
    if (parseFloat(getComputedStyle(element).fontSize) < 11) faults.add(`too small: ${text.data}`);
    if (getComputedStyle(element).textOverflow === "ellipsis") continue; // a tap shows it whole
    for (const word of text.data.matchAll(/\p{L}+|\d+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set(
        [...range.getClientRects()]
          .filter(({ width }) => width > 0)
          .map(({ top }) => Math.round(top)),
      );
      if (lines.size > 1 && !element.closest(".link, .source")) {
        faults.add(`broken in two: ${word[0]}`);
      }
      check(range.getBoundingClientRect(), element, text.data);
    }
  }
  for (const element of [...root.querySelectorAll("button, input, select, img, .card")].filter(
    isShown,
  )) {
    const box = element.getBoundingClientRect();
    const name = element.dataset.key ?? element.dataset.card ?? element.localName;
    if (!element.closest(".fan")) check(box, element, name);
    const { offsetWidth: width, offsetHeight: height } = element; // even while a card is turned
    const leastHeight = element.matches("[data-move]") ? 44 : 24;
    if (element.matches("button") && (width < 24 || height < leastHeight)) {
      faults.add(`too small to tap: ${name}`);
    }
  }
  if (/undefined|\[object|\{\w+\}|NaN/.test(root.innerText)) {
    faults.add("a message is not filled in");
  }

  const focused = document.activeElement;
  if (focused === document.body || !root.contains(focused) || !isShown(focused)) {
    faults.add("the focus is lost");
  } else if (sticksOut(focused.getBoundingClientRect(), screen)) {
    faults.add("the focus is off the screen");
  }
  return [...faults];
};
