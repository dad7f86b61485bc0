// An inline script of every page. Without the client's script a page would stay blank, or look ready and do nothing.

function tellOfFailure(): void {
  const notice = document.createElement('p');
  notice.role = 'alert';
  notice.style.cssText =
    'margin: 0; padding: 12px 16px; background: #ffedd5; color: #7c2d12; font: 14px/20px system-ui, sans-serif';
  notice.textContent =
    'A part of this page could not be loaded. The portal may have been updated, or the connection was lost. Please reload the page.';
  document.body.prepend(notice);
}

document.querySelector('script[type=module]:not([async])')?.addEventListener('error', tellOfFailure);
