import { NOTICES_PAGE } from '#model/accounts/notices.ts';
import { type Configuration, contactEmail } from '#model/configuration.ts';
import { PALETTE } from '#model/palette.ts';
import { escapeHtml } from '#server/base/text/escape-html.ts';
import type { Section, StoredMessage } from './message.ts';

export interface Letterhead {
  site: Configuration;
  publicUrl: string;
  /** As `#rrggbb` or `#rgb`. */
  colour: string;
  /** The Content-ID of an image that travels with the mail. */
  logoId: string | undefined;
}

// Mail programs drop style sheets and know little layout, so styles are inline and the frame is a table.

const gray = (shade: number): string => PALETTE.gray[shade]?.value ?? '';
const FONT = `font:15px/1.55 -apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif`;
const WRAP = 'overflow-wrap:anywhere;word-break:break-word';
const SMALL = `font-size:13px;color:${gray(600)}`;

/** Any of it may have been typed by a stranger. The spans break up whatever a mail program would take for an address. */
function text(words: string): string {
  return escapeHtml(words)
    .replaceAll(/[.:@](?=\S)/g, '<span>$&</span>')
    .replaceAll(/\r\n|\r|\n/g, '<br>');
}

function paragraph(words: string, style = 'margin:0 0 16px'): string {
  return `<p style="${style}">${text(words)}</p>`;
}

function anchor(address: string, label: string, style: string): string {
  return `<a href="${escapeHtml(address)}" style="${style}">${escapeHtml(label)}</a>`;
}

function section({ heading, items, footnote }: Section, { publicUrl, colour }: Letterhead): string {
  const rows = items.map(
    ({ title, paragraphs, path }) => `<div style="padding:12px 0;border-top:1px solid ${gray(200)}">
${paragraph(title, 'margin:0;font-weight:600')}
${paragraphs.map((words) => paragraph(words, `margin:2px 0 0;color:${gray(600)}`)).join('\n')}
${path ? anchor(publicUrl + path, 'Open', `display:inline-block;padding:2px 0;color:${colour};font-weight:600`) : ''}
</div>`,
  );
  return `<h2 style="margin:24px 0 8px;font-size:16px">${text(heading)}</h2>
${rows.join('\n')}${footnote ? paragraph(footnote, `margin:4px 0 16px;${SMALL}`) : ''}`;
}

/** The address is written out too, so that the reader can see where the button leads. */
function button({ lead, path }: NonNullable<StoredMessage['link']>, letterhead: Letterhead): string {
  const { site, publicUrl, colour } = letterhead;
  const style = `display:inline-block;padding:10px 20px;border-radius:6px;background:${colour};color:#fff;font-weight:600;text-decoration:none`;
  return `${paragraph(lead, 'margin:0 0 10px')}
<p style="margin:0 0 10px">${anchor(publicUrl + path, `Open ${site.brand}`, style)}</p>
${paragraph(publicUrl + path, `margin:0 0 16px;${SMALL}`)}`;
}

function footer({ kind = 'security' }: StoredMessage, { site, publicUrl }: Letterhead): string {
  const style = `color:${gray(600)}`;
  const contact = contactEmail(site);
  // News of a request also goes to applicants, who have no account to choose in.
  const mayChoose = kind !== 'security' && kind !== 'own-requests';
  return `Questions? Write to ${anchor(`mailto:${contact}`, contact, style)}.${
    mayChoose ? `<br>${anchor(publicUrl + NOTICES_PAGE, 'Choose which mail you get', style)}` : ''
  }`;
}

/** The same words as the text part. It loads nothing, and its only links are to the portal and its contact. */
export function renderHtml(message: StoredMessage, letterhead: Letterhead): string {
  const { subject, paragraphs, sections = [], link } = message;
  const { site, colour, logoId } = letterhead;
  const logo = logoId
    ? `<img src="cid:${logoId}" alt="" height="32" style="height:32px;max-width:160px;object-fit:contain;margin-right:10px;vertical-align:middle">`
    : '';
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="format-detection" content="telephone=no, date=no, address=no, email=no, url=no">
<title>${escapeHtml(subject)}</title></head>
<body style="margin:0;background:${gray(50)}">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0"><tr><td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:600px;table-layout:fixed;text-align:left">
<tr><td style="padding:0 4px 14px;${FONT};${WRAP};font-size:18px;font-weight:700;color:${colour}">${logo}<span style="vertical-align:middle">${text(site.brand)}</span></td></tr>
<tr><td style="padding:24px 24px 8px;background:#fff;border:1px solid ${gray(200)};border-top:4px solid ${colour};border-radius:8px;${FONT};${WRAP};color:${gray(900)}">
<h1 style="margin:0 0 16px;font-size:20px;line-height:1.3">${text(subject)}</h1>
${paragraphs.map((words) => paragraph(words)).join('\n')}
${sections.map((each) => section(each, letterhead)).join('\n')}
${link ? button(link, letterhead) : ''}
</td></tr>
<tr><td style="padding:14px 4px 0;${FONT};${WRAP};${SMALL}">${footer(message, letterhead)}</td></tr>
</table></td></tr></table></body></html>
`;
}
