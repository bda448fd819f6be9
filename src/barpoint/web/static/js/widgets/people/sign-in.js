// Signing in through the club's OpenID Connect provider.

import { post } from "../../lib/api.js";
import { explaining, valuesOf } from "../ui/forms.js";

/** Go to the provider. @param {Record<string, unknown>} options as `POST /api/sign-ins` takes them */
export async function signIn(options) {
  location.assign((await post("/sign-ins", options)).url);
}

/**
 * Make a form's button for the provider work, if it has one.
 * @param {HTMLFormElement | null} form
 * @param {(values: Record<string, string>) => Record<string, unknown>} options
 */
export function offerSignIn(form, options) {
  let busy = false;
  form?.querySelector("[data-sign-in]")?.addEventListener("click", async () => {
    if (busy) return;
    busy = true;
    await explaining(form, () => signIn(options(valuesOf(form)))).finally(() => {
      busy = false;
    });
  });
}
