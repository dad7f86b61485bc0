import { Fragment } from 'react';
import { start } from './start.tsx';

void start(Fragment);
