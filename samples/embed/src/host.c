/* A C program that calls Java in a shared library, through JNI's invocation interface. */
#include <jni.h>
#include <stdio.h>

int main(int count, char **arguments)
{
    JavaVM *vm;
    JNIEnv *env;
    JavaVMInitArgs options = {.version = JNI_VERSION_21};
    if (JNI_CreateJavaVM(&vm, (void **) &env, &options) != JNI_OK) return 1;

    jclass prices = (*env)->FindClass(env, "Prices");
    jmethodID with_tax = (*env)->GetStaticMethodID(env, prices, "withTax", "(Ljava/lang/String;I)Ljava/lang/String;");
    for (int i = 1; i < count; i++) {
        jstring gross = (*env)->CallStaticObjectMethod(env, prices, with_tax, (*env)->NewStringUTF(env, arguments[i]), 19);
        if ((*env)->ExceptionCheck(env)) {
            (*env)->ExceptionDescribe(env);
            return 1;
        }
        const char *text = (*env)->GetStringUTFChars(env, gross, NULL);
        printf("%s with tax is %s\n", arguments[i], text);
        (*env)->ReleaseStringUTFChars(env, gross, text);
    }
    return (*vm)->DestroyJavaVM(vm) != JNI_OK;
}
