import { Button, Clipboard, Field, Stack, Textarea } from '@chakra-ui/react';
import { Check, Copy } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { useLeavingWarning } from './use-leaving-warning.ts';

/** A secret that is shown once, whole, and ready to copy. */
export function SecretBox({ label, secret }: { label: string; secret: string }): ReactElement {
  const [wasCopied, setWasCopied] = useState(false);
  useLeavingWarning(!wasCopied);
  return (
    <Stack gap="3">
      <Field.Root readOnly>
        <Field.Label>{label}</Field.Label>
        <Textarea
          value={secret}
          rows={3}
          resize="none"
          fontFamily="mono"
          bg="bg.subtle"
          wordBreak="break-all"
          spellCheck={false}
          onCopy={() => setWasCopied(true)}
          onFocus={(event) => event.target.select()}
        />
      </Field.Root>
      <Clipboard.Root value={secret} onStatusChange={() => setWasCopied(true)}>
        <Clipboard.Context>
          {({ copy, copied }) => (
            <Button w="full" onClick={copy} aria-live="polite">
              {copied ? <Check /> : <Copy />}
              {copied ? 'Copied' : 'Copy'}
            </Button>
          )}
        </Clipboard.Context>
      </Clipboard.Root>
    </Stack>
  );
}
