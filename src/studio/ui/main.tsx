import { render } from "preact";
import { takeToken } from "../client";
import { App } from "./app";

takeToken();
render(<App />, document.body);
