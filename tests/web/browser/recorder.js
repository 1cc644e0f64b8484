// Keeps all that the document has ever held, and the frames that a static site's worker has sent.
window.seen = new Map();
window.fromWorker = [];
new MutationObserver(() => {
  const main = document.querySelector("main");
  const name = main?.dataset.screen ?? "";
  if (!/^(board|moment|cover)/.test(name)) return;
  const codes = (selector) =>
    [...document.querySelectorAll(selector)].map((card) => card.dataset.card);
  const labels = [...document.querySelectorAll("[aria-label], [data-key]")].map(
    (one) => `${one.ariaLabel} ${one.dataset.key}`,
  );
  const all = {
    name,
    hand: codes(".family[data-state=mine] [data-card]"),
    faces: codes("[data-card]:not(dialog *)"), // a sheet shows whichever card was tapped
    text: [document.body.textContent, ...labels, ...codes("[data-card]")].join(" "),
  };
  seen.set(JSON.stringify(all), all);
}).observe(document, { childList: true, subtree: true });
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => fromWorker.push(...(data.answer?.frames ?? [])));
  }
};
