// The portal's entry in the demo and in development, in place of src/app/main.tsx.
import { start } from '#app/start.tsx';
import { Recording } from './recording.tsx';

void start(Recording);
