// A static site's first script. It asks which edition of the site is there, and loads that one.
// So a page from a cache still gets the present scripts.

async function start() {
  const address = `site.json?${Date.now()}`; // a host's cache may pay no heed to "no-store"
  const site = await (await fetch(address, { cache: "no-store" })).json();
  const add = (tag, fields) =>
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement(tag), fields, { onload, onerror })),
    );
  const sheet = (name) => add("link", { rel: "stylesheet", href: site.static + name });
  await Promise.all(["style.css", "screens.css", "board.css", "games.css"].map(sheet));
  await add("script", { type: "module", src: `${site.static}main.js` });
}

if (location.protocol === "file:") {
  // A browser loads no module from a file, so the page would stay blank.
  document.querySelector("main").innerHTML = `<div>
    <h2>This page needs a web host.</h2>
    <p>To try it on this computer, run this in its folder, and open the address that it prints:</p>
    <p><code>python -m http.server --bind 127.0.0.1</code></p>
  </div>`;
} else {
  start().catch(() => setTimeout(() => location.reload(), 5000));
}
