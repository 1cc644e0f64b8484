// Does the next thing on the screen, chosen by the move's number. It gives the screen's name.
() => {
  const name = document.querySelector("main").dataset.screen;
  const [screen, , count] = name.split(" ");
  const moves = (
    document.querySelector("dialog[open]") ?? document.querySelector("main")
  ).querySelectorAll("[data-move]:not([inert] *)");
  if (screen === "result") return name;
  if (moves.length) moves[((count * count + 7) % 31) % moves.length].click();
  else document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  return name;
};
