import type { ErrorOut } from 'oidc-provider';
import { type Configuration, contactEmail } from '#model/configuration.ts';
import { DEFAULT_PAGE } from '#model/sign-in/redirect.ts';
import { escapeHtml } from '#server/base/text/escape-html.ts';
import { framed, type PageContext, show } from './page-frame.ts';
import { visitOf } from './visit.ts';

// The few pages that the protocol needs outside the portal's client. A `form` is markup that the provider made.

const FAILED = 'This request could not be completed';
/** A double click or a reload also leads to these pages, when the tool has been signed in. */
const IF_WAITING = 'If the tool is still waiting,';
const CODE_USED = `That code has been used, and the first answer stands. ${IF_WAITING} ask it for a new one.`;
const TO_PORTAL = `<a class="button" href="${DEFAULT_PAGE}">Go to the portal</a>`;

export function showExpired(ctx: PageContext, site: Configuration): void {
  const text =
    '<p>It is finished, took too long, or began in another browser. Please open the service again.</p>';
  ctx.status = 400;
  show(ctx, site, 'This sign-in is over', text + TO_PORTAL);
}

const CAUSES: Record<string, string> = {
  invalid_client: 'The service that sent you here is not set up for single sign-on on this site.',
  invalid_redirect_uri: 'The service asked to be answered at an address that is not registered for it.',
  temporarily_unavailable: 'The site cannot sign anyone in or out at the moment, so nothing has changed.',
  already_used: CODE_USED,
  server_error: 'Something went wrong on the server. Please try again.',
};

/** For a request that cannot be sent back to its service. */
export function showError(
  ctx: PageContext,
  site: Configuration,
  { error, error_description = '' }: ErrorOut,
): void {
  const contact = escapeHtml(contactEmail(site));
  show(
    ctx,
    site,
    FAILED,
    `<p>${CAUSES[error] ?? 'The service that sent you here made a request that is not valid.'}</p>
     <p>If it happens again, send this to <a href="mailto:${contact}">${contact}</a>:</p>
     <p><samp>${escapeHtml(`${error}: ${error_description}`)}</samp></p>${TO_PORTAL}`,
  );
}

/** For a request that the portal refuses before the provider sees it. */
export function refusalPage(site: Configuration, nonce: string, message: string): string {
  return framed(site, nonce, FAILED, `<p>${escapeHtml(message)}</p>${TO_PORTAL}`);
}

export function showSignOutQuestion(
  ctx: PageContext,
  site: Configuration,
  form: string,
  answersItself: boolean,
): void {
  const script = `<script nonce="${visitOf(ctx).nonce}">document.querySelector('button').click()</script>`;
  show(
    ctx,
    site,
    'Sign out?',
    `<p>This signs you out of ${escapeHtml(site.brand)}, and of every service that you opened through it in this browser.</p>${form}
     <button class="main" form="op.logoutForm" name="logout" value="yes">Sign out</button>
     <a class="button" href="${DEFAULT_PAGE}">Stay signed in</a>${answersItself ? script : ''}`,
  );
}

export function showSignedOut(ctx: PageContext, site: Configuration): void {
  show(
    ctx,
    site,
    'You are signed out',
    '<p>You can close this page.</p><a class="button main" href="/login">Sign in again</a>',
  );
}

const CODE_PROBLEMS: Record<string, string> = {
  NoCodeError: 'Please enter the code.',
  NotFoundError: 'That code is not known. Check it, or ask the tool for a new one.',
  ExpiredError: 'That code has expired. Ask the tool for a new one.',
  AlreadyUsedError: CODE_USED,
  AbortedError: 'The tool was not signed in.',
  // Only the form that a browser was shown last can be sent.
  InvalidRequest: `That page was out of date. ${IF_WAITING} close any other tab like this one, and enter its code again.`,
  SessionNotFound: `This sign-in is over. ${IF_WAITING} ask it for a new code.`,
};

export function showCodeQuestion(ctx: PageContext, site: Configuration, form: string, error?: Error): void {
  const problem = error && (CODE_PROBLEMS[error.name] ?? 'That did not work. Ask the tool for a new code.');
  // The provider's field has an inline handler, which the page's policy forbids, and no label.
  const field =
    '<label>Code <input name="user_code" required autofocus autocomplete="off" spellcheck="false"></label>';
  show(
    ctx,
    site,
    'Sign in a command-line tool',
    `${problem ? `<p role="alert">${problem}</p>` : '<p>Enter the code that the tool shows.</p>'}
     ${form.replace(/<input\s[^>]*name="user_code"[^>]*>(<\/input>)?/, field)}
     <button class="main" form="op.deviceInputForm">Continue</button>`,
  );
}

export function showDeviceQuestion(
  ctx: PageContext,
  site: Configuration,
  form: string,
  device: { service: string; source: string; code: string },
): void {
  show(
    ctx,
    site,
    `Let this tool use ${device.service} as you?`,
    `<p class="code">${escapeHtml(device.code)}</p>
     <p>Continue only if you started this yourself, and the tool shows this code. It asked from ${escapeHtml(device.source)}.</p>${form}
     <button class="main" form="op.deviceConfirmForm">Continue</button>
     <button form="op.deviceConfirmForm" name="abort" value="yes">Cancel</button>`,
  );
}

export function showDeviceSignedIn(ctx: PageContext, site: Configuration): void {
  show(
    ctx,
    site,
    'The tool is signed in',
    '<p>You can close this page. Signing out of the portal in this browser signs the tool out too.</p>',
  );
}
