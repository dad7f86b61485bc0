/** @jsxRuntime automatic */

import type { ReactNode } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Mail } from '#server/adapters/smtp/mailer.ts';
import { WORKBENCH_PAGE } from '#workbench/pages.ts';
import { type Cast, DEMO_PIN } from './cast.ts';
import { PEOPLE } from './people.ts';

export const PANEL_STYLE = `
  :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; --line: #8884; --link: light-dark(#2456c4, #98b7f7); }
  body { margin: 0; } main { max-width: 70rem; margin: 0 auto; padding: 1.5rem 1rem; }
  h1 { margin: 0; } h2 { margin: 2rem 0 .75rem; font-size: 1.15rem; } p { margin: .25rem 0; } a { color: var(--link); }
  ul { list-style: none; padding: 0; display: grid; gap: .75rem; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); }
  li, details { border: 1px solid var(--line); border-radius: .6rem; padding: .75rem 1rem; overflow-wrap: anywhere; }
  li > a { font-weight: 600; } details { margin: .4rem 0; padding: .5rem 1rem; } summary { cursor: pointer; }
  pre { white-space: pre-wrap; } small { display: block; } iframe { border: 0; width: 100%; height: 1.6rem; }`;

export function html(title: string, body: ReactNode, refreshSeconds?: number) {
  return `<!doctype html>${renderToStaticMarkup(
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        {refreshSeconds && <meta httpEquiv="refresh" content={String(refreshSeconds)} />}
        <title>{title}</title>
        <link rel="icon" href="data:," />
        <link rel="stylesheet" href="/demo/style.css" />
      </head>
      <body>{body}</body>
    </html>,
  )}`;
}

export function codePage(code: string, hasPin: boolean) {
  const secondsLeft = 30 - (Math.floor(Date.now() / 1000) % 30);
  return html(
    'Current code',
    <small>
      {hasPin ? (
        <>
          PIN <code>{DEMO_PIN}</code>, current
        </>
      ) : (
        'Current'
      )}{' '}
      code <code>{code}</code>
    </small>,
    secondsLeft,
  );
}

function MailItem({ mail, origin }: { mail: Mail; origin: string }) {
  const lines = mail.text.split('\n').map((line, index) => (
    <span key={index}>
      {line.startsWith(`${origin}/`) ? (
        <a href={line} target="portal">
          {line}
        </a>
      ) : (
        line
      )}
      {'\n'}
    </span>
  ));
  return (
    <details>
      <summary>
        <b>{mail.to}</b> {mail.subject}
      </summary>
      <pre>{lines}</pre>
    </details>
  );
}

export function panelPage(cast: Cast, mails: Mail[], origin: string, logbookUrl: string) {
  const people = PEOPLE.filter(({ shows }) => shows).map(({ username, name, shows, method }) => (
    <li key={username}>
      <a href={`/demo/sign-in/${username}`} target="portal">
        Sign in as {name}
      </a>
      <p>{shows}</p>
      <small>
        Username <code>{username}</code>
      </small>
      {cast.tokenOf(username) && (
        <small>
          Token <code>{cast.tokenOf(username)}</code>
        </small>
      )}
      {method === 'certificate' && (
        <small>
          <a href={`/demo/card/${username}`} target="portal">
            Insert this card
          </a>{' '}
          for Certificate Login
        </small>
      )}
      {cast.seedOf(username) && <iframe title={`The code of ${name}`} src={`/demo/code/${username}`} />}
    </li>
  ));
  return html(
    'Gatehouse demo',
    <main>
      <h1>Gatehouse demo</h1>
      <p>
        The real server on a temporary database. Everyone here is invented, and it is all deleted when you
        stop it.
      </p>
      <h2>People</h2>
      <ul>
        {people}
        <li>
          <a href="/logout" target="portal">
            Be a visitor
          </a>
          <p>Request an account, or sign in by hand</p>
        </li>
      </ul>
      <h2>The workbench</h2>
      <p>
        <a href={WORKBENCH_PAGE} target="workbench">
          The workbench
        </a>{' '}
        shows each flow's machine beside its screen. Once you have taken a step in the portal, a list in its
        corner opens that run there, with its secrets masked.
      </p>
      <h2>Passkeys</h2>
      <p>
        They need a host name, so{' '}
        <a href={`${origin.replace('127.0.0.1', 'localhost')}/demo`}>open this panel at localhost</a>, sign in
        as Mia, and add one of your own on her Security page.
      </p>
      <h2>Single sign-on</h2>
      <ul>
        <li>
          <a href={logbookUrl} target="logbook">
            Open the Logbook
          </a>
          <p>
            A small service that a site admin added to the catalogue. Mia, Cora and Sam subscribe to it. Sign
            in to it, then end that session in the portal, and see it end there too.
          </p>
        </li>
      </ul>
      <h2>Webhooks</h2>
      <ul>
        <li>
          <a href="/demo/chat" target="chat">
            Open the chat room
          </a>
          <p>A webhook tells it of each request. File one or decide one, and see it arrive.</p>
        </li>
      </ul>
      <h2>Stand-ins</h2>
      <ul>
        <li>
          <b>Mailman: stand-in.</b> It keeps rosters and held posts in memory, and delivers nothing.
        </li>
        <li>
          <b>LDAP and Artifactory: not connected.</b> Access tokens come from the built-in issuer.
        </li>
        <li>
          <b>Mail server: stand-in.</b> Mail is kept in memory and shown below.
        </li>
        <li>
          <b>Card reader: stand-in.</b> This panel presents cards from a throw-away authority. The server
          checks them as usual. To apply with a card,{' '}
          <a href="/demo/card/new" target="portal">
            insert a new one
          </a>
          .
        </li>
      </ul>
      <h2>Mail, newest first</h2>
      <p>
        <a href="/demo">Look for new mail</a>
      </p>
      {mails
        .slice(-40)
        .toReversed()
        .map((mail, index) => (
          <MailItem key={index} mail={mail} origin={origin} />
        ))}
    </main>,
  );
}
