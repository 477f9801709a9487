/* Copies of the built-in data, for tests that change them. */
#ifndef FAULTS_DEMO_COPY_H
#define FAULTS_DEMO_COPY_H

/* Copies what lies at `relative` in the built-in data into a new folder, and returns the copy. */
const char *copy_builtin(const char *relative);

#endif
