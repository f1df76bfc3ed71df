/** A small npm project whose one dependency is a folder of its own, so that `npm ci` needs no registry. */
const dependencies = { half: "file:vendor/half" };
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

export const testOf = (name, expression, expected) =>
  `require("node:test")("${name}", () => require("node:assert").equal(require("../index.js").${expression}, ${expected}));\n`;

export const npmProject = {
  "package.json": json({ name: "widgets", scripts: { test: "node --test test/*.js" }, dependencies }),
  "package-lock.json": json({
    name: "widgets",
    lockfileVersion: 3,
    packages: {
      "": { name: "widgets", dependencies },
      "node_modules/half": { resolved: "vendor/half", link: true },
      "vendor/half": { version: "1.0.0" },
    },
  }),
  "vendor/half/package.json": json({ name: "half", version: "1.0.0" }),
  "vendor/half/index.js": "module.exports = (n) => n / 2;\n",
  "index.js": 'exports.half = require("half");\n',
  "test/half.js": testOf("half", "half(4)", 2),
  "test/old.js": testOf("old", "half(2)", 1),
  ".gitignore": "node_modules\nlocal.js\n",
};
