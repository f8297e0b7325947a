// Starts the service worker, which keeps the whole site for when there is no network.

/** In milliseconds. Its downloads would otherwise compete with the first things that a visitor asks for. */
const DELAY = 2000;

export function keepOffline(): void {
  // Without one, as on plain http or with storage switched off, the page works online as ever.
  const register = async (): Promise<unknown> =>
    navigator.serviceWorker.register("service-worker.js");
  setTimeout(() => void register().catch(() => undefined), DELAY);
}
