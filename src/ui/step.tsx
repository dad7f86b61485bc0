import { type ReactElement, type ReactNode, useEffect, useRef } from 'react';

/** Wraps the view of a machine's state. When `name` changes, the new view slides in and takes the focus. */
export function Step({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const element = useRef<HTMLDivElement>(null);
  const shown = useRef(name);
  useEffect(() => {
    // Loaded beside the first step, so that it does not delay it. Without it, steps simply do not move.
    const motion = import('./step-motion.ts').catch(() => undefined);
    const step = element.current;
    if (shown.current === name || !step) return;
    shown.current = name;
    step.focus();
    void motion.then((loaded) => loaded?.slideIn(step));
  }, [name]);
  return (
    <div key={name} ref={element} tabIndex={-1}>
      {children}
    </div>
  );
}
