// Keeps the app's files, so that it starts without a network. Games are stored elsewhere, and are never touched.

const START = "index.html";
const FILES = ["index.html","rollorstop.webmanifest","rollorstop-192.png","rollorstop-512.png"];
const APP = `rollorstop ${registration.scope} `; // other apps on the same host have caches too
const CACHE = APP + "ac25187adfa3b970";

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "reload" })));
  await skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(APP) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(file, request) {
  const kept = await caches.match(file, { cacheName: CACHE });
  // Some hosts redirect index.html, and a browser opens no page from an answer that says so. A copy does not.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
addEventListener("fetch", (event) => {
  const file = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || START;
  if (event.request.method === "GET" && FILES.includes(file)) event.respondWith(answer(file, event.request));
});
