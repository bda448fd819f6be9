// Logging in to a members-only club. This page stands at the address of the one that was asked for.

import { post } from "../lib/api.js";
import { offerSignIn } from "../widgets/people/sign-in.js";
import { onSubmit } from "../widgets/ui/forms.js";
import { offerPasswordRequest } from "./forgot.js";
import { nextPage } from "./next-page.js";

const isAccountPage = location.pathname === "/account";
const goOn = () => (isAccountPage ? location.replace(location.origin + nextPage()) : location.reload());

const login = document.forms.namedItem("login-form");
if (login) onSubmit(login, (values) => post("/logins", values).then(goOn));
offerPasswordRequest(login);
offerSignIn(document.forms.namedItem("provider-form"), () => ({
  next: isAccountPage ? nextPage() : location.pathname + location.search + location.hash,
}));
document.addEventListener("identity", goOn);
