// errno, and the names of the values that ISO C and this library give it.
#include <errno.h>
#include <string.h>

// The interpreter's allocation functions find this by its name.
int __assigner_errno;

int *__errno_location(void) {
    return &__assigner_errno;
}

char *strerror(int number) {
    switch (number) {
    case 0:
        return "Success";
    case EDOM:
        return "Numerical argument out of domain";
    case EILSEQ:
        return "Invalid or incomplete multibyte or wide character";
    case EINVAL:
        return "Invalid argument";
    case ENOMEM:
        return "Cannot allocate memory";
    case ERANGE:
        return "Numerical result out of range";
    default:
        return "Unknown error";
    }
}
