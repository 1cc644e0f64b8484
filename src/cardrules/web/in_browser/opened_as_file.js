// A browser loads no module from a file, so the page would stay blank.
// This plain script still runs.
if (location.protocol === "file:") {
  document.querySelector("main").innerHTML = `<div class="panel">
    <h2>This page needs a web host.</h2>
    <p>To try it on this computer, run this in its folder, and open the address that it prints:</p>
    <p><code>python -m http.server --bind 127.0.0.1</code></p>
  </div>`;
}
