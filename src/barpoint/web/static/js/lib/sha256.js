// SHA-256 (FIPS 180-4) and HMAC (RFC 2104). Browsers withhold `crypto.subtle` over plain HTTP.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/**
 * Return the first 32 bits of a root's fraction, which is how the standard defines its constants.
 * @param {number} root
 */
const fraction = (root) => Math.floor((root % 1) * 2 ** 32);
const INITIAL = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {number[]} bytes @returns {number[]} */
export function sha256(bytes) {
  const padded = new Uint8Array(64 * Math.ceil((bytes.length + 9) / 64));
  padded.set([...bytes, 0x80]);
  const blocks = new DataView(padded.buffer);
  blocks.setUint32(padded.length - 4, bytes.length * 8);
  let hash = INITIAL;
  for (let offset = 0; offset < padded.length; offset += 64) {
    const words = Array.from({ length: 16 }, (_, index) => blocks.getInt32(offset + 4 * index));
    for (let t = 16; t < 64; t++) {
      const [early, late] = [words[t - 15], words[t - 2]];
      const small0 = rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3);
      const small1 = rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10);
      words[t] = (words[t - 16] + small0 + words[t - 7] + small1) | 0;
    }
    const mixed = words.reduce(([a, b, c, d, e, f, g, h], word, t) => {
      const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + word;
      const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      return [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
    }, hash);
    hash = hash.map((word, index) => (word + mixed[index]) | 0);
  }
  return hash.flatMap((word) => [24, 16, 8, 0].map((shift) => (word >>> shift) & 255));
}

/** @param {number[]} key of at most 64 bytes @param {number[]} message */
export function hmac(key, message) {
  /** @param {number} pad */
  const block = (pad) => Array.from({ length: 64 }, (_, index) => (key[index] ?? 0) ^ pad);
  return sha256([...block(0x5c), ...sha256([...block(0x36), ...message])]);
}

/** @param {Iterable<number>} bytes */
export const toHex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
