#include "app/command.h"

int main(int count, char *arguments[]) {
    return crt_main(count, arguments);
}
