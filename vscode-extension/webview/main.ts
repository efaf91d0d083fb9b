import type { ToView } from "../src/response/messages";
import { send } from "./dom";
import "./response.css";
import { resultPage } from "./result";

window.addEventListener("message", ({ data }: MessageEvent<ToView>) => {
  document.body.replaceChildren(resultPage(data));
  // What had the keyboard's focus is gone with the old page.
  if (document.hasFocus()) document.querySelector("button")?.focus({ preventScroll: true });
});
send({ kind: "ready" });
