// What the browser keeps for a player: their name, their language and their last form.

export function recall() {
  try {
    return {
      name: localStorage.getItem("name") ?? "", // where version 0.1 kept it
      ...JSON.parse(localStorage.getItem("choices")),
    };
  } catch {
    return { name: "" };
  }
}

export function remember(changes) {
  localStorage.setItem("choices", JSON.stringify({ ...recall(), ...changes }));
}
