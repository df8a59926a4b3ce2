// Requests to `course mark`.

// Long enough for the server to wait out another program that is writing to the gradebook.
const PATIENCE_MS = 90_000;

// Tells this tab from other markers', so that each is led to different answers.
sessionStorage.tab ??= crypto.randomUUID();

/** Ask the server to do something. A failure is thrown as an error that a person can act on. */
export async function ask(action, values) {
  let response;
  try {
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-XSRFToken": document.body.dataset.xsrf },
      body: JSON.stringify({ ...values, tab: sessionStorage.tab }),
      keepalive: action === "leave", // that one is sent as the tab closes
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  } catch {
    throw new Error("The server does not answer. Is “course mark” still running?");
  }
  if (response.status === 403) {
    throw new Error("You are signed out. Open the address that “course mark” printed.");
  }
  const reply = await response.json().catch(() => null);
  if (!response.ok || reply === null) {
    throw new Error(reply?.message ?? `The server answered with error ${response.status}.`);
  }
  return reply;
}
