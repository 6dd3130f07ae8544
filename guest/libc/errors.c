// errno, and the names of the values that ISO C and this library give it.
#include <errno.h>
#include <string.h>

int *__errno_location(void) {
    static int number;
    return &number;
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
