// An inline script after the first screen. It applies what only the browser knows, such as who is a returning user.
import { PAGE_IDS } from '#model/first-screen.ts';
import { readPreference } from '#shared/storage/preferences.ts';

const screen = document.getElementById(PAGE_IDS.firstScreen);
const returning = document.getElementById(PAGE_IDS.returningUser);
const query = new URLSearchParams(window.location.search);
const isReturning =
  query.get('redirect') ||
  query.get('method') === 'token' ||
  readPreference('login-user-type') === 'returning';
if (isReturning && returning instanceof HTMLTemplateElement) screen?.replaceChildren(returning.content);

for (const link of screen?.querySelectorAll<HTMLAnchorElement>('a[href="/login"]') ?? [])
  link.href += window.location.search + window.location.hash;

// A button needs the client, which presses it when it takes over.
screen?.addEventListener('click', ({ target }) => {
  const button = (target as Element).closest('[data-button]');
  if (button) screen.dataset.pressed = button.textContent;
});

// Until a site's logo has loaded, its width is unknown, and so is the place of the name beside it.
const logo = screen?.querySelector('img');
const brand = logo?.parentElement;
if (brand && !logo.complete) {
  brand.style.visibility = 'hidden';
  for (const end of ['load', 'error']) logo.addEventListener(end, () => (brand.style.visibility = ''));
}
