import { StrictMode } from "react";
import { createRoot } from "react-dom/client";

import { App } from "./App";
import { Embed } from "./Embed";
import { listenToPage } from "./input/page";
import { IS_EMBEDDED } from "./state/store";
import "./styles/index.css";

const root = document.getElementById("app");
if (!root) throw new Error("the page has no #app");

listenToPage();
createRoot(root).render(<StrictMode>{IS_EMBEDDED ? <Embed /> : <App />}</StrictMode>);
