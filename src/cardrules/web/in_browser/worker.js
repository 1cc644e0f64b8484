// Runs the Worker of cardrules/web/site.py in Pyodide, away from the page, so that a bot's
// thinking stops nothing.

const HOME = new URL("..", import.meta.url);

// Pyodide reports no progress, so the bytes are counted as it fetches them.
// They are most of the wait.
function countBytes(total) {
  const plain = fetch;
  let loaded = 0;
  self.fetch = async (address, options) => {
    // Pyodide does not report a failed fetch, and would wait for ever.
    const fail = (why) => postMessage({ failed: `${address}: ${why}` });
    const response = await plain(address, options).catch(() => Response.error());
    if (!response.ok) return new Promise(() => fail(response.status));
    const counter = new TransformStream({
      transform(chunk, output) {
        postMessage({ progress: 0.8 * Math.min(1, (loaded += chunk.length) / total) });
        output.enqueue(chunk);
      },
    });
    response.body.pipeTo(counter.writable).catch(fail);
    // Some hosts do not know the type of a .wasm file, and a browser insists on it.
    const headers = String(address).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(counter.readable, { headers });
  };
}

async function start(site) {
  countBytes(site.bytes);
  const indexURL = new URL(site.pyodide, HOME).href;
  const modules = ["pyodide", "pyodide.asm"].map((name) => import(indexURL + name + site.modules));
  const [pyodide, library, menu] = await Promise.all([
    Promise.all(modules).then(([{ loadPyodide }, { default: createPyodideModule }]) =>
      loadPyodide({ indexURL, createPyodideModule }),
    ),
    fetch(new URL(`${site.static}library.zip`, HOME)).then((response) => response.arrayBuffer()),
    fetch(new URL(`${site.data}menu.json`, HOME)).then((response) => response.text()),
  ]);
  postMessage({ progress: 0.9 });
  pyodide.unpackArchive(library, "zip");
  return pyodide.pyimport("cardrules.web.site").Worker(menu);
}

let python;

// Each request gets one answer, in order. The first is the site's settings.
onmessage = async ({ data }) => {
  try {
    if (python) return postMessage({ answer: JSON.parse(python.answer(JSON.stringify(data))) });
    python = await start(data);
    postMessage({ answer: {} });
  } catch (error) {
    postMessage({ failed: String(error) });
  }
};
