/** The URL of an empty database for one test. */
export function freshDatabase() {
  return Promise.resolve('sqlite::memory:');
}
