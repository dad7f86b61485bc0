import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { ReadableStream as NodeWebStream } from 'node:stream/web';
import { Decrypter, Encrypter, generateX25519Identity, identityToRecipient } from 'age-encryption';
import { writeFileDurably } from '#server/base/durable-file.ts';
import { StartupError } from '#server/base/startup-error.ts';
import { decodeText } from '#server/base/text/decode-text.ts';
import { failedTo } from '#server/cli/failures.ts';

const AGE_HEADER = 'age-encryption.org/';

// The library's own errors can quote a key, so none about a key is passed on.

/** Node's web streams are the global ones, though their types differ. */
function webStreamOf(source: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  return NodeWebStream.from(source) as ReadableStream<Uint8Array>;
}

/** Checks the keys at once, and returns what encrypts a stream so that any one of them opens it. */
export function encrypterFor(
  recipients: string[],
): (plain: AsyncIterable<Uint8Array>) => Promise<ReadableStream<Uint8Array>> {
  const encrypter = new Encrypter();
  for (const [index, recipient] of recipients.entries()) {
    try {
      encrypter.addRecipient(recipient.trim());
    } catch {
      const which = recipients.length > 1 ? ` number ${index + 1}` : '';
      throw new StartupError(`--recipient${which}: must be a whole age public key, which starts with age1`);
    }
  }
  return (plain) => encrypter.encrypt(webStreamOf(plain));
}

async function decrypterFor(identityFile: string): Promise<Decrypter> {
  const refuse = (cause: string): Error => new StartupError(`--identity: ${cause}`);
  const bytes = await readFile(identityFile).catch(() => {
    throw refuse('must name a file that can be read, with the private key in it');
  });
  const identities = decodeText(bytes, refuse).match(/(?<=^\s*)AGE-SECRET-KEY-\S+/gm);
  if (!identities) throw refuse(`${identityFile} has no line that starts with AGE-SECRET-KEY-`);
  const decrypter = new Decrypter();
  try {
    for (const identity of identities) decrypter.addIdentity(identity);
  } catch {
    throw refuse(`a key in ${identityFile} is damaged`);
  }
  return decrypter;
}

export async function isEncrypted(file: string): Promise<boolean> {
  return (await text(createReadStream(file, { end: AGE_HEADER.length - 1 }))) === AGE_HEADER;
}

export async function decryptFile(file: string, identityFile: string, target: string): Promise<void> {
  const decrypter = await decrypterFor(identityFile);
  try {
    await pipeline(await decrypter.decrypt(webStreamOf(createReadStream(file))), createWriteStream(target));
  } catch (error) {
    // With a code it is the system's, such as a full disk.
    if (!(error instanceof Error) || 'code' in error) throw error;
    const isOtherKey = error.message.startsWith('no identity matched');
    throw new StartupError(
      isOtherKey
        ? `${file} was not encrypted to a key in ${identityFile}.`
        : `${file} is damaged or cut short.`,
    );
  }
}

/** Writes the file as `age-keygen` does. */
export async function backupKey(file: string): Promise<void> {
  if (existsSync(file)) throw new StartupError(`${file} exists already. A new key replaces no file.`);
  const identity = await generateX25519Identity();
  const recipient = await identityToRecipient(identity);
  await writeFileDurably(file, `# public key: ${recipient}\n${identity}\n`).catch(failedTo(`write ${file}`));
  console.error(`Wrote the private key to ${file}. Keep it off the server. Its public key, for --recipient:`);
  console.log(recipient);
}
