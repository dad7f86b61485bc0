// npm runs this before it packs, and when it installs from a git URL, and both need a build and the inventory.
// It also runs it after `npm ci`, where whatever comes next builds for itself if it has to.
if (process.env.npm_command !== 'ci') {
  await import('./pack-inventory.mjs');
  await import('./build-if-stale.mjs');
}
