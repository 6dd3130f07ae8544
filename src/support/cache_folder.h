// The user's cache. What lies there is run or believed, so it counts only if no other user can have
// written it.
#ifndef ASSIGNER_SUPPORT_CACHE_FOLDER_H
#define ASSIGNER_SUPPORT_CACHE_FOLDER_H

#include <sys/stat.h>

#include "support/text.h"

// Appends our folder in it. False if the environment names none.
bool cache_folder_find(Text *path);

// These two take the path of something in a folder, and change it only while they run.
int cache_folder_open(char *path);  // a descriptor of that folder, or -1 if it is not trusted
bool cache_folder_make(char *path); // whether that folder is now there, and trusted

bool cache_is_trusted(int file, struct stat *status);

#endif
