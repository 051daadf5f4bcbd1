/**
 * Small records with what the console keeps of each kind of object, and the rules for the resources of a pod and the
 * GPUs of a node.
 */
package dev.pcmconsole.services.kubernetes.objects;
