// Runs Khronos's validator on files, and prints each error and warning.
// Usage: node validate_gltf.js VALIDATOR_FOLDER FILE...
"use strict";
const fs = require("fs");

async function main(folder, ...files) {
  const validator = require(folder);
  for (const file of files) {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
    for (const issue of report.issues.messages.filter((issue) => issue.severity <= 1)) {
      console.log(`${file}: ${issue.pointer}: ${issue.message} [${issue.code}]`);
    }
  }
  console.log(`checked ${files.length}`);
}

main(...process.argv.slice(2));
