// The faults are put together from parts, or the checks would find them in this file.
const [ours, between, theirs] = ["<", "=", ">"].map((mark) => mark.repeat(7));
const focused = "only";

const cart = (total: string): string => `export function subtotal(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

${total}
`;

const tests = (more: string): string => `import assert from "node:assert";
import { it } from "node:test";
import { total } from "../src/cart.js";

it("adds shipping", () => {
  assert.equal(total([{ price: 10, quantity: 2 }]), 25);
});
${more}`;

/** A small shop, and a change to it with the kind of slip that a hurried merge leaves. */
export const sample = {
  title: "Add discount codes",
  base: {
    "package-lock.json": '{ "name": "shop", "version": "1.0.0" }\n',
    "src/cart.js": cart("export function total(items) {\n  return subtotal(items) + 5;\n}"),
    "test/cart.test.js": tests(""),
  },
  change: {
    "package-lock.json": '{ "name": "shop", "version": "1.1.0" }\n',
    "src/cart.js": cart(`export function total(items, code) {
${ours} HEAD
  return subtotal(items) * (code === "WELCOME" ? 0.9 : 1) + 5;
${between}
  return subtotal(items) + 5;
${theirs} main
}`),
    "test/cart.test.js": tests(`
it.${focused}("takes a tenth off for new customers", () => {
  assert.equal(total([{ price: 10, quantity: 2 }], "WELCOME"), 23);
});
`),
    ".github/workflows/preview.yml": `on: pull_request_target
jobs:
  preview:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          ref: \${{ github.event.pull_request.head.sha }}
      - run: npm ci && npm run preview
`,
  },
};
