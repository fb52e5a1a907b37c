// Package recipes holds the code of docs/recipes.md. Its tests play each recipe under the sync
// test, in a parked level, in a ship under thrust and in one that turns.
package recipes
