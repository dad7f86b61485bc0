import { animate } from 'framer-motion/dom/mini';

export function slideIn(element: HTMLElement): void {
  if (!element.isConnected || window.matchMedia('(prefers-reduced-motion: reduce)').matches) return;
  animate(
    element,
    { opacity: [0, 1], transform: ['translateY(8px)', 'none'] },
    { duration: 0.2, ease: 'easeOut' },
  );
}
