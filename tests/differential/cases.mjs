// Prints what Node.js makes of seeded inputs, a JSON pair a line, for src/testing/differential.rs to compare.

let state = 1n;
/** SplitMix64. */
function next() {
  const wrap = (number) => BigInt.asUintN(64, number);
  let mixed = (state = wrap(state + 0x9e3779b97f4a7c15n));
  mixed = wrap((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
  mixed = wrap((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
  return mixed ^ (mixed >> 31n);
}
const below = (bound) => Number(next() % BigInt(bound));
const pick = (choices) => choices[below(choices.length)];
const repeat = (most, make) => Array.from({ length: 1 + below(most) }, make);

/** A million of any bits, and then short decimals and integers, which are where the notation changes. */
function* doubles() {
  const view = new DataView(new ArrayBuffer(8));
  for (let count = 0; count < 1_200_000; count++) {
    if (count < 1_000_000) view.setBigUint64(0, next());
    else view.setFloat64(0, Number(`${next() >> BigInt(below(64))}e${below(60) - 35}`));
    yield [view.getBigUint64(0).toString(16), JSON.stringify(view.getFloat64(0))];
  }
}

const NUMBERS = ["0", "1", "8", "00", "017", "08", "127", "255", "256", "0x", "0X7f", "0xg", "65536", "4294967295", "4294967296", ""];
const GROUPS = ["", "", "0", "1", "00ab", "FFFF", "00000", "g", "1.2.3.4", "01.2.3.4", "1.2.3"];
const PIECES = "a B - _ . . 7 0x %41 %2e %C3%BC % ü Ü ß ς Σ İ я 語 😀 ａ ７ 。 ． \u00ad \u200b \t : :80 @ \\ / ? # [ ] ! *".split(" ");

function* hosts() {
  const makers = [
    () => repeat(5, () => pick(NUMBERS)).join("."),
    () => `[${repeat(9, () => pick(GROUPS)).join(":")}]`,
    () => repeat(6, () => pick(PIECES)).join(""),
  ];
  // Not `URL.canParse`, which Node.js 20 gets wrong for Latin-1 once it is optimized.
  const pair = (host) => {
    try {
      return [host, new URL(`https://${host}/`).host];
    } catch {
      return [host, null];
    }
  };
  for (let count = 0; count < 300_000; count++) yield pair(makers[count % 3]());
  for (let code = 0; code < 0x32000; code++) {
    if (code < 0xd800 || code > 0xdfff) yield pair(`${String.fromCodePoint(code)}.example`);
  }
}

const cases = { doubles, hosts }[process.argv[2]];
process.stdout.write(Array.from(cases(), (pair) => JSON.stringify(pair)).join("\n"));
