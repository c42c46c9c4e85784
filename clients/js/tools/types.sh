#!/bin/sh
# Writes the package's types to a folder: the contract's from openapi.yaml, and the rest from the
# comments in src/. They are kept in git, so that the package needs no build step.
set -eu
package=$(cd "$(dirname "$0")/.." && pwd)
PATH="$package/tools/node_modules/.bin:$PATH"

mkdir -p "$1"
node "$package/tools/contract.js" "$package/../../openapi.yaml" > "$1/contract.d.ts"
for project in tsconfig.json tsconfig.node.json; do
  tsc -p "$package/$project" --noEmit false --declaration --emitDeclarationOnly --noCheck --outDir "$1"
done
