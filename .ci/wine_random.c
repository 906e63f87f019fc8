/* Rust's standard library gets its random numbers from this function, which Windows 10 has and wine 8 lacks. */
#ifdef _WIN32
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
#endif
