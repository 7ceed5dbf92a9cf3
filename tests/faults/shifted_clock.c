/* A preload that adds to the wall clock the seconds held in the file named by SHIFTED_CLOCK.
 *
 * libfaketime would not do: it breaks time.sleep in Python 3.11, and Go programs never call it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static int (*real)(clockid_t, struct timespec *);
static volatile int64_t *shift;

static int shifted(clockid_t clock, struct timespec *now) {
    if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
    int failed = real(clock, now);
    if (shift && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) now->tv_sec += *shift;
    return failed;
}

int clock_gettime(clockid_t clock, struct timespec *now) { return shifted(clock, now); }

/* Go looks its clock up in the kernel's vDSO. This is the least of one that it will read. */
static struct vdso {
    Elf64_Ehdr header;
    Elf64_Phdr parts[2];
    Elf64_Dyn tables[5];
    Elf64_Verdef version;
    Elf64_Sym symbols[2];
    uint32_t hash[5];
    char names[48];
} vdso = {
    .header = {.e_phoff = offsetof(struct vdso, parts), .e_phnum = 2},
    .parts = {{.p_type = PT_LOAD}, {.p_type = PT_DYNAMIC, .p_offset = offsetof(struct vdso, tables)}},
    .tables = {{DT_SYMTAB, {offsetof(struct vdso, symbols)}},
               {DT_HASH, {offsetof(struct vdso, hash)}},
               {DT_VERDEF, {offsetof(struct vdso, version)}},
               {DT_STRTAB, {offsetof(struct vdso, names)}}},
    .version = {.vd_flags = VER_FLG_BASE},
    .symbols = {{0}, {.st_name = 1, .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_FUNC), .st_shndx = 1}},
    .hash = {1, 2, 1, 0, 0},
#ifdef __aarch64__
    .names = "\0__kernel_clock_gettime",
#else
    .names = "\0__vdso_clock_gettime",
#endif
};

__attribute__((constructor)) static void begin(int count, char **arguments, char **variables) {
    const char *path = getenv("SHIFTED_CLOCK");
    int file = path ? open(path, O_RDONLY) : -1;
    if (file < 0) return;
    shift = mmap(NULL, sizeof *shift, PROT_READ, MAP_SHARED, file, 0);
    close(file);
    real = dlsym(RTLD_NEXT, "clock_gettime");
    vdso.symbols[1].st_value = (uintptr_t)shifted - (uintptr_t)&vdso;
    while (*variables++) continue;
    for (Elf64_auxv_t *entry = (Elf64_auxv_t *)variables; entry->a_type != AT_NULL; entry++)
        if (entry->a_type == AT_SYSINFO_EHDR) entry->a_un.a_val = (uintptr_t)&vdso;
}
