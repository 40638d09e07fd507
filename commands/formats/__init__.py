"""The files that `import` reads and `export` writes. docs/import-export.md describes each."""
