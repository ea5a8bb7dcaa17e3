// The report in a real browser, opened from a file. $BROWSER_NAME is `chromium` or `firefox`.
// One browser serves all the tests. None depends on how fast the machine is: each waits for the state that it expects.

import "./report/views.mjs";
import "./report/system.mjs";
import "./report/search.mjs";
import "./report/moving.mjs";
import "./report/stories.mjs";
import "./report/printing.mjs";
import "./report/mermaid.mjs";
