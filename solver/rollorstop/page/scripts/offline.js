// What the page needs in order to open again. As an app, it keeps itself on the phone.

import { byId, write } from "./elements.js";

export function keepOffline() {
  if (!location.protocol.startsWith("http")) return; // a file is on the phone already
  const { worker } = byId("needs").dataset;
  if (!worker || !navigator.serviceWorker) {
    return write({ needs: `This page needs the computer at ${location.hostname}. Away from it, do not reload.` });
  }
  write({ needs: "This page is not yet kept for use without a network." });
  navigator.serviceWorker.register(worker).catch(() => {}); // in which case that stays true
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const ready = `Ready to play without a network.${isInstalled ? "" : " Add it to the home screen to keep it so."}`;
  navigator.serviceWorker.ready.then(() => write({ needs: ready }));
  if (isInstalled) navigator.storage?.persist?.(); // elsewhere a browser may ask the child about it
}
