// SimpleWebAuthn brings an older @peculiar/x509. The two share one registry of algorithms, and only the one that was
// loaded first can make certificates, as the tests' cards need.
import '#server/adapters/x509/library.ts';
import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { isoCBOR } from '@simplewebauthn/server/helpers';

const sha256 = (data: string | Buffer) => createHash('sha256').update(data).digest();
const FLAGS = { present: 0x01, verified: 0x04, synced: 0x18, hasKey: 0x40 };

interface Quirks {
  /** The page that asks. */
  origin?: string;
  counter?: number;
  skipsVerification?: boolean;
  /** What a new passkey's empty attestation claims to be. */
  format?: string;
}

/** An authenticator and its browser in one, for the tests that have no Chromium. */
export class SoftPasskey {
  readonly id = randomBytes(16).toString('base64url');
  private readonly keys = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  private counter = 0;

  constructor(
    private readonly origin: string,
    private readonly isSynced = false,
  ) {}

  private parts(type: string, challenge: string, flags: number, quirks: Quirks) {
    const { origin = this.origin, counter = (this.counter += 1) } = quirks;
    const state = Buffer.alloc(5);
    state[0] =
      flags |
      FLAGS.present |
      (quirks.skipsVerification ? 0 : FLAGS.verified) |
      (this.isSynced ? FLAGS.synced : 0);
    state.writeUInt32BE(counter, 1);
    return {
      clientData: Buffer.from(JSON.stringify({ type, challenge, origin })),
      authenticatorData: Buffer.concat([sha256(new URL(origin).hostname), state]),
    };
  }

  private credential(response: Record<string, Uint8Array>) {
    const encoded = Object.entries(response).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString('base64url'),
    ]);
    return { id: this.id, rawId: this.id, type: 'public-key', response: Object.fromEntries(encoded) };
  }

  create({ challenge }: { challenge: string }, quirks: Quirks = {}) {
    const { clientData, authenticatorData } = this.parts('webauthn.create', challenge, FLAGS.hasKey, quirks);
    const { x = '', y = '' } = this.keys.publicKey.export({ format: 'jwk' });
    // COSE: an elliptic-curve key, for ES256, on P-256.
    const publicKey = new Map<number, number | Uint8Array>([
      [1, 2],
      [3, -7],
      [-1, 1],
      [-2, new Uint8Array(Buffer.from(x, 'base64url'))],
      [-3, new Uint8Array(Buffer.from(y, 'base64url'))],
    ]);
    const id = Buffer.from(this.id, 'base64url');
    const noMake = Buffer.alloc(16);
    const authData = Buffer.concat([
      authenticatorData,
      noMake,
      Buffer.of(0, id.length),
      id,
      isoCBOR.encode(publicKey),
    ]);
    const attestation = new Map<string, string | Uint8Array | Map<string, string>>([
      ['fmt', quirks.format ?? 'none'],
      ['attStmt', new Map()],
      ['authData', new Uint8Array(authData)],
    ]);
    return this.credential({ clientDataJSON: clientData, attestationObject: isoCBOR.encode(attestation) });
  }

  get({ challenge }: { challenge: string }, quirks: Quirks = {}) {
    const { clientData, authenticatorData } = this.parts('webauthn.get', challenge, 0, quirks);
    const signature = sign(
      'sha256',
      Buffer.concat([authenticatorData, sha256(clientData)]),
      this.keys.privateKey,
    );
    return this.credential({ clientDataJSON: clientData, authenticatorData, signature });
  }
}
