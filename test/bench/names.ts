/** Invented people, the same in every run. As in life, a few surnames are shared by many and most by few. */

/** Mulberry32. Gives whole numbers from 0 up to, and not including, `bound`. */
export function seededRandom(seed: number) {
  let state = seed;
  return (bound: number) => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * bound);
  };
}
export type Random = ReturnType<typeof seededRandom>;

const words = (text: string) => text.trim().split(/\s+/);

const FIRST_NAMES = words(`
  James Mary Robert Patricia John Jennifer Michael Linda David Elizabeth William Barbara Richard Susan Joseph Jessica
  Thomas Sarah Karen Daniel Nancy Matthew Lisa Anthony Betty Mark Sandra Paul Ashley Steven Emily Andrew Donna Kevin
  José María Zoë Renée Björn Łukasz Wei Ming Priya Arjun Fatima Omar Yuki Hiro Kwame Amara Olga Ivan Chloé Mateo`);

const COMMON_SURNAMES = words(`
  Smith Johnson Williams Brown Jones García Miller Davis Rodríguez Martínez Wilson Anderson Taylor Thomas Moore
  Jackson Lee Nguyen White Harris Clark Lewis Walker Young Wright Patel Zhang Müller Okafor O'Brien`);

const SYLLABLES = words(`
  al an ar bar ber bro cal car chen dal der dor el en far fel gar gor hal har in jan kal kor lan lin mar mor nak nor
  ol or par pet ram ros sal son stad tan ter ul van ver wal wen yam zel`);

const DOMAINS = ['example.org', 'example.com', 'example.net', 'labs.example.org', 'range.example.org'];

export const pick = <Item>(items: readonly Item[], random: Random) => items[random(items.length)];

function surname(random: Random) {
  if (random(100) < 30) return pick(COMMON_SURNAMES, random);
  const made = Array.from({ length: 2 + random(2) }, () => pick(SYLLABLES, random)).join('');
  return made.charAt(0).toUpperCase() + made.slice(1);
}

const plain = (name: string) =>
  name
    .normalize('NFD')
    .replaceAll(/[^a-z]/gi, '')
    .toLowerCase();

/** `number` keeps the username and the address unique. */
export function inventPerson(number: number, random: Random) {
  const [first_name, last_name] = [pick(FIRST_NAMES, random), surname(random)];
  return {
    first_name,
    last_name,
    username: `${plain(first_name).charAt(0)}${plain(last_name)}${number}`,
    email: `${plain(first_name)}.${plain(last_name)}${number}@${pick(DOMAINS, random)}`,
  };
}

/** The common ones include surnames that sort last, which a scan by name reaches last. */
export const SEARCH_TERMS = {
  common: [
    'smith',
    'young',
    'zhang',
    'williams',
    'maria',
    'john',
    'son',
    'example',
    'garcia',
    'james walker',
  ],
  rare: ['yamzelwen', 'fargorul', 'zoe okafor', 'bjorn muller', '4242', 'stadnakpet', 'kwame.ramros'],
  absent: ['qqq', 'xylophone', 'smithereens', 'nobody@example.org', 'zzyzx', 'marsonmarson', 'mary quux'],
  'two-letter': ['an', 'ma', 'li', 'jo', 'wu', 'zh'],
};
