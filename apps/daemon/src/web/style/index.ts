import { base } from "./base.ts";
import { comment } from "./comment.ts";
import { parts } from "./parts.ts";

export const stylesheet = base + parts + comment;

export const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#3d5bd9"/>
<path d="M10 8h12a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3v-8a3 3 0 0 1 3-3z" fill="#fff"/>
<path d="M11.5 13h9m-9 4.2h5.5" stroke="#3d5bd9" stroke-width="2" stroke-linecap="round"/>
</svg>`;
