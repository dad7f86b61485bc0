import { Button, Dialog as ChakraDialog, Portal } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

interface DialogProps {
  title: string;
  onClose: () => void;
  children?: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
  buttons,
  role,
}: DialogProps & { buttons?: ReactNode; role?: 'alertdialog' }): ReactElement {
  return (
    <ChakraDialog.Root open role={role} placement="center" onOpenChange={({ open }) => !open && onClose()}>
      <Portal>
        <ChakraDialog.Backdrop />
        <ChakraDialog.Positioner px="4">
          <ChakraDialog.Content maxW="600px">
            <ChakraDialog.Header>
              <ChakraDialog.Title overflowWrap="anywhere">{title}</ChakraDialog.Title>
            </ChakraDialog.Header>
            {children && <ChakraDialog.Body overflowWrap="anywhere">{children}</ChakraDialog.Body>}
            <ChakraDialog.Footer>{buttons ?? <Button onClick={onClose}>Close</Button>}</ChakraDialog.Footer>
          </ChakraDialog.Content>
        </ChakraDialog.Positioner>
      </Portal>
    </ChakraDialog.Root>
  );
}

interface ConfirmDialogProps extends DialogProps {
  confirmLabel: string;
  destructive?: boolean;
  onConfirm: () => void;
}

export function ConfirmDialog({
  confirmLabel,
  destructive,
  onConfirm,
  ...dialog
}: ConfirmDialogProps): ReactElement {
  const confirm = (): void => {
    dialog.onClose();
    onConfirm();
  };
  const buttons = (
    <>
      <Button variant="outline" colorPalette="gray" onClick={dialog.onClose}>
        Cancel
      </Button>
      <Button colorPalette={destructive ? 'red' : undefined} onClick={confirm}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog {...dialog} role="alertdialog" buttons={buttons} />;
}
