import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RADIUS_RULES, RADIUS_SECRET } from '#test/support/doubles/radius-script.ts';
import { freePort, LOOPBACK } from '#test/support/loopback.ts';
import { startProgram } from './programs.ts';

const hex = (text: string) => `0x${Buffer.from(text).toString('hex')}`;

function policyFor({ password, state, challenge, unsigned }: (typeof RADIUS_RULES)[number]) {
  const outcome = challenge
    ? `update reply {
         &State := ${hex(challenge.state)}
         &Reply-Message := "${challenge.message}"
       }
       update control {
         &Response-Packet-Type := Access-Challenge
       }
       handled`
    : `update control {
         &Auth-Type := Accept
       }`;
  return `
    if (&User-Name == "mia" && &User-Password == "${password}" && ${state ? `&State == ${hex(state)}` : '!&State'}) {
      ${unsigned ? 'update reply {\n &Message-Authenticator !* ANY\n }' : ''}
      ${outcome}
    }`;
}

function configuration(folder: string, port: number) {
  return `
    prefix = /usr
    logdir = ${folder}
    run_dir = ${folder}
    libdir = /usr/lib/freeradius
    pidfile = ${folder}/radiusd.pid
    proxy_requests = no
    security {
      reject_delay = 0
    }
    client portal {
      ipaddr = ${LOOPBACK}
      secret = "${RADIUS_SECRET}"
      require_message_authenticator = yes
    }
    modules {
      always handled {
        rcode = handled
      }
    }
    server default {
      listen {
        type = auth
        ipaddr = ${LOOPBACK}
        port = ${port}
      }
      authorize {
        update reply {
          &Message-Authenticator := 0x00
        }
        ${RADIUS_RULES.map(policyFor).join('')}
      }
    }\n`;
}

/** A throw-away FreeRADIUS that follows `RADIUS_RULES`, on a loopback port. The caller ends with `stop`. */
export async function startFreeRadius() {
  const folder = mkdtempSync(join(tmpdir(), 'gatehouse-radius-'));
  const port = await freePort();
  writeFileSync(join(folder, 'radiusd.conf'), configuration(folder, port), { mode: 0o600 });
  const stop = await startProgram('freeradius', ['-X', '-d', folder], 'Ready to process requests');
  return { port, stop: () => stop().then(() => rmSync(folder, { recursive: true, force: true })) };
}
