import { element, h, type View } from "../dom.ts";
import { state } from "../state.ts";

export const signInView = (signIn: (token: string) => void): View => {
  const submit = (event: Event): void => {
    event.preventDefault();
    const field = document.getElementById("token");
    if (field instanceof HTMLInputElement) signIn(field.value);
  };
  return h(
    "section.panel.narrow",
    h("h1", "Sign in"),
    state.signInFault && element("p.fault", { attributes: { role: "alert" } }, state.signInFault),
    h(
      "p",
      "Open the link that ",
      h("code", "runwarden up"),
      " printed. For a new one, run ",
      h("code", "runwarden page"),
      ".",
    ),
    element(
      "form",
      { on: { submit } },
      element("label", { attributes: { for: "token" } }, "Or paste an owner's token"),
      h(
        "div.row",
        element("input", { attributes: { id: "token", type: "password", autocomplete: "off", required: true } }),
        h("button.primary", "Sign in"),
      ),
    ),
  );
};
