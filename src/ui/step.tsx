import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';

// Without it, steps simply do not move.
const loadMotion = (): Promise<{ slideIn: (element: HTMLElement) => void } | undefined> =>
  import('./step-motion.ts').catch(() => undefined);

/** Wraps the view of a machine's state. When `name` changes, the new view slides in and takes the focus. */
export function Step({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const shown = useRef(name);
  useEffect(() => {
    const step = element.current;
    if (shown.current === name || !step) return;
    shown.current = name;
    step.focus();
    void loadMotion().then((loaded) => loaded?.slideIn(step));
  }, [name]);
  // Fetched once the person starts on a step: in time for the next one, and never by a page at rest.
  return (
    <div key={name} ref={element} tabIndex={-1} onFocus={() => void loadMotion()}>
      {children}
    </div>
  );
}
