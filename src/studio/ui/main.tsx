import { render } from "preact";

render(<h1>zibby Studio</h1>, document.body);
